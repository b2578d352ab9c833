import type { JsonNode } from '../engine/index.ts';
import { API_VERSIONS, armUrl } from './address.ts';
import type { ArmClient } from './client.ts';
import { tenantsUrl } from './requests.ts';

/** A tenant, subscription, resource group or management group that the account can see. */
export interface Listed {
  /** What goes in the context: a tenant's or subscription's GUID, or a group's name. */
  id: string;
  name: string;
  tenantId?: string;
  location?: string;
}

/** Yields page by page, so that a long list can be shown while it arrives. */
export type Listing = AsyncGenerator<Listed[]>;

async function* listing(client: ArmClient, url: string, idProperty: string, signal?: AbortSignal): Listing {
  const listed = (item: JsonNode): Listed[] => {
    const text = (name: string) => (item.get(name) ?? item.get('properties')?.get(name))?.string;
    const id = text(idProperty);
    return id ? [{ id, name: text('displayName') ?? id, tenantId: text('tenantId'), location: text('location') }] : [];
  };
  for await (const { items } of client.pages(url, signal)) yield items.flatMap(listed);
}

export const listTenants = (client: ArmClient, signal?: AbortSignal): Listing =>
  listing(client, tenantsUrl(client.cloud), 'tenantId', signal);

export const listSubscriptions = (client: ArmClient, signal?: AbortSignal): Listing =>
  listing(client, armUrl(client.cloud, ['subscriptions'], API_VERSIONS.subscriptions), 'subscriptionId', signal);

export function listResourceGroups(client: ArmClient, subscriptionId: string, signal?: AbortSignal): Listing {
  const url = armUrl(client.cloud, ['subscriptions', subscriptionId, 'resourcegroups'], API_VERSIONS.resources);
  return listing(client, url, 'name', signal);
}

export function listManagementGroups(client: ArmClient, signal?: AbortSignal): Listing {
  const path = ['providers', 'Microsoft.Management', 'managementGroups'];
  return listing(client, armUrl(client.cloud, path, API_VERSIONS.managementGroups), 'name', signal);
}
