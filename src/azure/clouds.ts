import type { CloudName } from '../engine/index.ts';

export interface Cloud {
  name: CloudName;
  label: string;
  /** The origin of Resource Manager: the only place a token is ever sent. */
  arm: string;
  /** The origin of Microsoft Entra. */
  login: string;
  portal: string;
}

export const CLOUDS: Readonly<Record<CloudName, Cloud>> = {
  AzureCloud: {
    name: 'AzureCloud',
    label: 'Azure (public)',
    arm: 'https://management.azure.com',
    login: 'https://login.microsoftonline.com',
    portal: 'https://portal.azure.com',
  },
  AzureUSGovernment: {
    name: 'AzureUSGovernment',
    label: 'Azure US Government',
    arm: 'https://management.usgovcloudapi.net',
    login: 'https://login.microsoftonline.us',
    portal: 'https://portal.azure.us',
  },
  AzureChinaCloud: {
    name: 'AzureChinaCloud',
    label: 'Azure China',
    arm: 'https://management.chinacloudapi.cn',
    login: 'https://login.partner.microsoftonline.cn',
    portal: 'https://portal.azure.cn',
  },
};

export const cloudNamed = (name: unknown): Cloud | undefined =>
  Object.values(CLOUDS).find((cloud) => cloud.name === name);
