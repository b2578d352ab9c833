import * as v from 'valibot';
import { CLOUDS, cloudNamed, type Cloud } from '../../azure/index.ts';

/** An app registration. Each cloud has its own. */
export interface Registration {
  clientId: string;
  /** A tenant's id or domain; empty for an app that any organization may use. */
  tenant: string;
}

// These come from the build or from this browser's storage, never from a link or a workspace.
const BUILD = import.meta.env as Record<string, string | undefined>;
const BUILD_CLOUD = cloudNamed(BUILD.VITE_AZURE_CLOUD) ?? CLOUDS.AzureCloud;
const CLOUD_KEY = 'arm-playground.cloud';
const registrationKey = (cloud: Cloud) => `arm-playground.registration.${cloud.name}`;

const StoredRegistration = v.pipe(v.string(), v.parseJson(), v.object({ clientId: v.string(), tenant: v.string() }));

/** A browser that blocks site data throws on any use of its storage. */
function stored(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export const chosenCloud = (): Cloud => cloudNamed(stored(CLOUD_KEY)) ?? BUILD_CLOUD;

export function registrationFor(cloud: Cloud): Registration | undefined {
  const saved = v.safeParse(StoredRegistration, stored(registrationKey(cloud)));
  if (saved.success) return saved.output;
  const clientId = cloud === BUILD_CLOUD && BUILD.VITE_AZURE_CLIENT_ID;
  return clientId ? { clientId, tenant: BUILD.VITE_AZURE_TENANT ?? '' } : undefined;
}

export function saveSettings(cloud: Cloud, registration: Registration): void {
  localStorage.setItem(CLOUD_KEY, cloud.name);
  if (JSON.stringify(registration) === JSON.stringify(registrationFor(cloud))) return;
  localStorage.setItem(registrationKey(cloud), JSON.stringify(registration));
}

export function registrationProblem({ clientId, tenant }: Registration): string | undefined {
  if (!v.is(v.pipe(v.string(), v.uuid()), clientId))
    return 'The client id is a GUID. The portal shows it as "Application (client) ID" on the overview of the app.';
  if (tenant && !/^[\da-z][\da-z.-]*$/i.test(tenant))
    return 'The tenant is a GUID or a domain such as contoso.onmicrosoft.com.';
  return undefined;
}

export const redirectUri = (): string => new URL('redirect.html', document.baseURI).href;
