// Part of link format 1: changing one character here breaks every link ever made. A better dictionary is a new format.
// Deflate reaches the end of a dictionary most cheaply, so the commonest text comes last.

const BICEP = `targetScope = 'subscription'
using './main.bicep'
@description('The name of the resource.')
@secure()
@minLength(3)
@allowed([
param location string = resourceGroup().location
param tags object = {}
var name = '\${prefix}-\${uniqueString(resourceGroup().id)}'
resource storageAccount 'Microsoft.Storage/storageAccounts@2023-05-01' existing = {
parent: storageAccount
module network './modules/network.bicep' = [for (item, i) in items: if (
scope: resourceGroup(
params: {
name: name
location: location
properties: {
dependsOn: [
output id string = .outputs.id
"bicep":{"entry":"main.bicep","files":[{"path":"main.bicep","text":`;

const VOCABULARY = String.raw`[
{"type": "Microsoft.ContainerService/managedClusters", "properties": {"kubernetesVersion": "", "dnsPrefix": "",
  "agentPoolProfiles": [{"osType": "Linux", "osDiskSizeGB": 128, "vnetSubnetID": ""}]}},
["Microsoft.ContainerRegistry/registries", "Microsoft.App/containerApps", "Microsoft.DocumentDB/databaseAccounts",
  "Microsoft.ServiceBus/namespaces", "Microsoft.EventHub/namespaces", "Microsoft.Automation/automationAccounts",
  "Microsoft.Network/privateEndpoints", "Microsoft.Network/privateDnsZones", "Microsoft.Network/routeTables",
  "Microsoft.Insights/metricAlerts", "Microsoft.Resources/templateSpecs", "Microsoft.Authorization/locks"],
{"type": "Microsoft.Sql/servers/databases", "administratorLogin": "", "administratorLoginPassword": ""},
{"type": "Microsoft.Insights/components", "kind": "web", "Application_Type": "web", "InstrumentationKey": ""},
{"type": "Microsoft.Insights/diagnosticSettings", "properties": {
  "workspaceId": "[resourceId('Microsoft.OperationalInsights/workspaces', parameters('workspaceName'))]",
  "retentionInDays": 30, "logs": [{"category": "AllMetrics", "enabled": true}]}},
{"type": "Microsoft.KeyVault/vaults", "properties": {"tenantId": "[subscription().tenantId]",
  "sku": {"family": "A", "name": "standard"}, "enableRbacAuthorization": true, "enabledForTemplateDeployment": true,
  "accessPolicies": [{"objectId": "", "permissions": {"secrets": ["get", "list"]}}],
  "publicNetworkAccess": "Disabled", "networkAcls": {"defaultAction": "Deny", "bypass": "AzureServices"}}},
{"reference": {"keyVault": {"id": "/subscriptions/"}, "secretName": "[parameters('keyVaultName')]"}},
{"type": "Microsoft.Web/sites", "properties": {"httpsOnly": true,
  "serverFarmId": "[resourceId('Microsoft.Web/serverfarms', variables('appServicePlanName'))]",
  "siteConfig": {"linuxFxVersion": "", "appSettings": [{"name": "AzureWebJobsStorage", "value":
  "DefaultEndpointsProtocol=https;AccountName={0};EndpointSuffix={1};AccountKey={2}', environment().suffixes.storage, listKeys(resourceId().keys[0].value)]"}]}}},
{"type": "Microsoft.Resources/deploymentScripts", "kind": "AzurePowerShell", "identity": {"type": "UserAssigned",
  "userAssignedIdentities": {"[resourceId('Microsoft.ManagedIdentity/userAssignedIdentities', parameters('managedIdentityName'))]": {}}},
  "properties": {"azPowerShellVersion": "", "azCliVersion": "", "forceUpdateTag": "[utcNow()]", "arguments": "",
  "environmentVariables": [], "scriptContent": "", "timeout": "PT30M", "cleanupPreference": "OnSuccess",
  "retentionInterval": "P1D"}},
{"type": "Microsoft.Authorization/policyDefinitions", "properties": {"policyType": "Custom", "mode": "Indexed",
  "policyRule": {"if": {"allOf": [{"field": "type", "equals": "Microsoft."}]},
  "then": {"effect": "[[parameters('effect')]", "details": {"existenceCondition": {}, "roleDefinitionIds": [
  "/providers/Microsoft.Authorization/roleDefinitions/b24988ac-6180-42a0-ab88-20f7382dd24c"]}}}}},
{"type": "Microsoft.Authorization/policyAssignments", "identity": {"type": "SystemAssigned"},
  "location": "[deployment().location]", "allowedValues": ["DeployIfNotExists", "Audit", "Default", "DoNotEnforce"],
  "properties": {"displayName": "", "enforcementMode": "[parameters('enforcementMode')]",
  "policyDefinitionId": "[tenantResourceId('Microsoft.Management/managementGroups', parameters('managementGroupId'))]"}},
{"type": "Microsoft.Authorization/roleAssignments", "apiVersion": "2022-04-01",
  "name": "[guid(resourceGroup().id, parameters('principalId'), parameters('roleDefinitionId'))]", "properties": {
  "roleDefinitionId": "[subscriptionResourceId('Microsoft.Authorization/roleDefinitions', 'acdd72a7-3385-48ef-bd42-f606fba81ae7')]",
  "principalId": "[reference(extensionResourceId(managementGroup().id, 'Full').identity.principalId]",
  "principalType": "ServicePrincipal"}},
{"type": "Microsoft.Network/loadBalancers", "properties": {"frontendIPConfigurations": [], "backendAddressPools": [],
  "inboundNatRules": [], "loadBalancingRules": [{"frontendPort": 80, "backendPort": 443, "enableFloatingIP": false,
  "idleTimeoutInMinutes": 5}], "probes": [{"intervalInSeconds": 5, "numberOfProbes": 2}]}},
{"type": "Microsoft.Network/networkSecurityGroups", "name": "[variables('networkSecurityGroupName')]", "properties": {
  "securityRules": [{"name": "", "properties": {"protocol": "Tcp", "sourcePortRange": "*",
  "destinationPortRange": "3389", "sourceAddressPrefix": "*", "destinationAddressPrefix": "*", "access": "Allow",
  "priority": 1000, "direction": "Inbound"}}]}},
{"type": "Microsoft.Network/publicIPAddresses", "name": "[variables('publicIPAddressName')]", "properties": {
  "publicIPAllocationMethod": "Static", "dnsSettings": {"domainNameLabel": "[parameters('dnsLabelPrefix')]"}}},
{"type": "Microsoft.Network/virtualNetworks", "name": "[parameters('vnetName')]", "properties": {
  "addressSpace": {"addressPrefixes": ["10.0.0.0/16"]}, "subnets": [{"name": "[variables('subnetName')]",
  "properties": {"addressPrefix": "10.0.0.0/24", "networkSecurityGroup": {"id": ""}}}]}},
{"type": "Microsoft.Network/networkInterfaces", "properties": {"ipConfigurations": [{"name": "ipconfig1",
  "properties": {"privateIPAllocationMethod": "Dynamic", "publicIPAddress": {"id": ""}, "subnet": {
  "id": "[resourceId('Microsoft.Network/virtualNetworks/subnets', variables('virtualNetworkName'), parameters('subnetName'))]"}}}]}},
{"type": "Microsoft.Compute/virtualMachines/extensions", "properties": {"publisher": "Microsoft.Azure.Extensions",
  "type": "CustomScript", "typeHandlerVersion": "2.0", "autoUpgradeMinorVersion": true,
  "settings": {"fileUris": ["https://raw.githubusercontent.com/Azure/azure-quickstart-templates/master/"]},
  "protectedSettings": {"commandToExecute": "powershell -ExecutionPolicy Unrestricted -File "}}},
{"type": "Microsoft.Compute/virtualMachines", "name": "[parameters('vmName')]", "properties": {
  "availabilitySet": {"id": "[resourceId('Microsoft.Compute/availabilitySets', variables('availabilitySetName'))]"},
  "hardwareProfile": {"vmSize": "Standard_D2s_v3"}, "osProfile": {"computerName": "[variables('vmName')]",
  "adminUsername": "[parameters('adminUsername')]", "adminPassword": "[parameters('adminPassword')]",
  "linuxConfiguration": {"disablePasswordAuthentication": true, "ssh": {"publicKeys": [{"path": "/.ssh/authorized_keys",
  "keyData": ""}]}}}, "storageProfile": {"imageReference": {"publisher": "MicrosoftWindowsServer",
  "offer": "WindowsServer", "sku": "2022-Datacenter", "version": "latest"}, "osDisk": {"caching": "ReadWrite",
  "createOption": "FromImage", "managedDisk": {"storageAccountType": "Premium_LRS"}},
  "dataDisks": [{"diskSizeGB": 1023, "lun": 0, "createOption": "Empty"}]}, "networkProfile": {"networkInterfaces": [
  {"id": "[resourceId('Microsoft.Network/networkInterfaces', variables('nicName'))]"}]},
  "diagnosticsProfile": {"bootDiagnostics": {"enabled": true, "storageUri": ").primaryEndpoints.blob]"}}}},
{"templateLink": {"uri": "[uri(parameters('_artifactsLocation'), parameters('_artifactsLocationSasToken'))]",
  "relativePath": "[deployment().properties.templateLink.uri]", "contentVersion": "1.0.0.0"}},
{"functions": [{"namespace": "__bicep", "members": {"": {"parameters": [{"type": "string", "name": "name"}],
  "output": {"type": "string", "value": ""}}}}]},
{"languageVersion": "2.0", "contentVersion": "1.0.0.0", "definitions": {"": {"type": "object", "properties": {"": {
  "type": "array", "items": {"$ref": "#/definitions/"}, "nullable": true}}, "additionalProperties": false,
  "metadata": {"__bicep_export!": true, "__bicep_imported_from!": {"sourceTemplate": ".bicep"}}}},
  "resources": {"": {"existing": true, "type": "Microsoft.Resources/resourceGroups", "apiVersion": "2021-04-01"}}},
["[if(and(not(empty(parameters('", "[if(or(equals(toLower(variables('", "[if(contains(createArray('",
  "[union(createObject('", "[coalesce(tryGet(parameters('", "[take(replace(substring(last(split(parameters('",
  "[map(filter(range(0, length(variables('items'))), lambda('item', lambdaVariables('item')))]",
  "[string(add(copyIndex(), 1))]", "json('null'), null(), true(), false())]", "[newGuid()]", "eastus", "westus2"],
["Optional. Whether to enable or disable the configuration that will be used by the application, if it is specified. ",
  "Required. The resource ID of an existing virtual network in which the virtual machine should be created. ",
  "Specifies the number of instances to deploy for this environment. It must be globally unique, for example ",
  "The name of the resource group that contains the storage account. Username and password for the administrator ",
  "https://learn.microsoft.com/en-us/azure/", "Location for all resources."],
["https://schema.management.azure.com/schemas/2019-08-01/tenantDeploymentTemplate.json#",
  "https://schema.management.azure.com/schemas/2019-08-01/managementGroupDeploymentTemplate.json#",
  "https://schema.management.azure.com/schemas/2018-05-01/subscriptionDeploymentTemplate.json#",
  "http://schema.management.azure.com/schemas/2015-01-01/deploymentTemplate.json#"],
{"copy": {"name": "", "count": "[length(parameters('names'))]", "mode": "serial", "batchSize": 1},
  "condition": "[parameters('enabled')]", "type": "Microsoft.Resources/deployments", "apiVersion": "2022-09-01",
  "name": "[format('{0}-{1}', uniqueString(deployment().name), parameters('names')[copyIndex()])]",
  "subscriptionId": "[subscription().subscriptionId]", "resourceGroup": "[parameters('resourceGroupName')]",
  "properties": {"expressionEvaluationOptions": {"scope": "inner"}, "mode": "Incremental", "parameters": {
  "location": {"value": "[parameters('location')]"},
  "name": {"value": "[reference(resourceId('Microsoft.Resources/deployments', 'main'), '2025-04-01').outputs.name.value]"}},
  "template": {"$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#",
  "contentVersion": "1.0.0.0", "metadata": {"_generator": {"name": "bicep", "version": "0.", "templateHash": ""}},
  "parameters": {"adminPassword": {"type": "securestring"}, "secret": {"type": "secureString", "defaultValue": ""},
  "count": {"type": "int", "defaultValue": 1, "minValue": 1, "maxValue": 10},
  "enabled": {"type": "bool", "defaultValue": false}, "tags": {"type": "object", "defaultValue": {}},
  "names": {"type": "array", "defaultValue": []}, "prefix": {"type": "string", "minLength": 3, "maxLength": 24},
  "storageAccountType": {"type": "string", "defaultValue": "Standard_LRS",
  "allowedValues": ["Standard_LRS", "Standard_GRS", "Standard_ZRS"], "metadata": {"description": "Name of the "}},
  "location": {"type": "string", "defaultValue": "[resourceGroup().location]", "metadata": {"description": "The "}}},
  "variables": {"copy": [{"name": "", "count": 2, "input": {}}],
  "storageAccountName": "[concat('storage', uniqueString(resourceGroup().id))]"},
  "resources": [{"type": "Microsoft.Storage/storageAccounts/blobServices/containers", "apiVersion": "2023-01-01",
  "name": "[format('{0}/{1}', parameters('storageAccountName'), 'default')]", "location": "[parameters('location')]",
  "tags": "[parameters('tags')]", "sku": {"name": "Standard_LRS", "tier": "Standard", "capacity": 1},
  "kind": "StorageV2", "properties": {"accessTier": "Hot", "supportsHttpsTrafficOnly": true, "minimumTlsVersion": "TLS1_2"},
  "dependsOn": ["[resourceId('Microsoft.Storage/storageAccounts', variables('storageAccountName'))]"]}],
  "outputs": {"resourceId": {"type": "string", "value": "[concat(variables('"}}}}},
{"$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentParameters.json#",
  "contentVersion": "1.0.0.0", "parameters": {"adminPassword": {"value": {"$secret": "removed"}}, "name": {"value": ""}}}
]`;

const HEADER =
  '"scope":"managementGroup","cloud":"AzureCloud","mocks":[{"key":"/subscriptions/resourceGroups/providers/' +
  '?api-version=2024-01-01","body":{ "value": { "$secret": "removed" } }' +
  '{"template":{"path":"template.json","text":{"lines":"\\n  "}},"parameters":{"lines":"\\r\\n    "},"files":[],' +
  '"context":{"tenantId":"00000000-0000-0000-0000-000000000000","managementGroup":"","subscriptionId":"",' +
  '"resourceGroup":"rg-","location":"westeurope","deploymentName":"main","utcNow":"T00:00:00.000Z","newGuid":""},' +
  '"mocks":[],"selection":{"file":"template.json","offset":1,"instance":0}}';

/** The vocabulary is laid out as a packed template is: one member a line, with no indentation. */
export const dictionary1 = (): Uint8Array =>
  new TextEncoder().encode(BICEP + JSON.stringify(JSON.parse(VOCABULARY), null, 1).replace(/^ +/gm, '') + HEADER);
