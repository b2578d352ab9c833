import { SAMPLE_CONTEXT } from '../examples/examples.ts';

/** The examples' ids are made up, and stay in the context when a template is pasted over one. Azure is not asked for them. */
export const holdsSampleId = (text: string): boolean =>
  [SAMPLE_CONTEXT.subscriptionId, SAMPLE_CONTEXT.tenantId].some((id) => id && text.includes(id));
