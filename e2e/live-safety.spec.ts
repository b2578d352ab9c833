import { armError, json, STORAGE_ID, SUBSCRIPTION, USER } from './azure/fake-arm.ts';
import { chainedModule, CONTEXT, expect, linkTo, outputsOf, storage, test } from './azure/index.ts';
import { expectAccessible } from './support/index.ts';

// Any request to a host other than the fakes' fails a test, and the browser can reach none.

const TIER = `${storage("'shopdata'")}.accessTier`;
const ASKS = 'waits for you to agree';

test('sends nothing for a link until each round is agreed to', async ({ page, playground, azure }) => {
  azure.arm.add(STORAGE_ID.replace('shopdata', 'Hot'), { properties: { end: 'of-the-chain' } });
  const key = `listKeys('${STORAGE_ID}', '2024-01-01').keys[0].value`;
  await playground.open(
    linkTo(
      outputsOf(
        { chain: "reference('chained').outputs.value.value", key },
        { resources: [chainedModule(TIER, 'end')] },
      ),
    ),
  );
  await azure.signIn();
  await azure.button('Review requests…').click();
  await expect(azure.dialog.getByRole('listitem')).toHaveText([
    `GET https://management.azure.com${STORAGE_ID}?api-version=2024-01-01`,
  ]);
  await expectAccessible(page);
  await azure.button('Not now').click();

  await page.reload();
  await azure.button('Review requests…').click();
  expect(azure.arm.requests).toEqual([]);
  await azure.button('Send these reads').click();
  await expect(azure.status).toContainText('1 live');

  await azure.button('Review requests…').click();
  await expect(azure.dialog.getByRole('listitem')).toHaveText([
    /storageAccounts\/Hot\?.*Holds a value read from Azure/,
  ]);
  expect(azure.arm.requests).toHaveLength(1);
  await azure.button('Send these reads').click();
  await azure.shows('of-the-chain');

  await azure.button('Run listKeys…', await azure.need('listKeys')).click();
  await expect(azure.dialog).toContainText(`POST https://management.azure.com${STORAGE_ID}/listKeys`);
  expect(azure.arm.requests).toHaveLength(2);
  await azure.button('Send this request').click();
  await expect(azure.status).toContainText('3 live');

  // Another link in the same tab inherits neither the agreement nor the answers.
  await page.goto(linkTo(outputsOf({ tier: TIER })));
  await expect(page.getByText(ASKS)).toBeVisible();
  expect(await playground.resultText()).not.toContain('"Hot"');
  expect(azure.arm.requests).toHaveLength(3);
});

test('still asks after an edit and a sign-in by redirect', async ({ page, playground, azure }) => {
  await page.addInitScript(() => (window.open = () => null));
  await playground.open(linkTo(outputsOf({ tier: TIER })));
  const edited = outputsOf({ renamed: TIER });
  await playground.setTemplate(edited);
  await azure.signIn();
  await expect(page.getByText(ASKS)).toBeVisible();
  expect(await playground.editorText()).toBe(edited);
  await page.reload();
  await expect(page.getByText(ASKS)).toBeVisible();
  expect(azure.arm.requests).toEqual([]);
});

test("a link's cloud redirects neither the sign-in nor the token", async ({ page, playground, azure }) => {
  await playground.open(linkTo(outputsOf({ tier: TIER }), { context: { ...CONTEXT, cloud: 'AzureChinaCloud' } }));
  await azure.button('Sign in').click();
  await expect(azure.dialog.getByLabel('Cloud')).toHaveValue('AzureCloud');
  await azure.button('Close').click();
  await azure.pasteToken();
  await expect(page.getByText('This workspace is for Azure China')).toBeVisible();
  expect(azure.arm.requests).toEqual([]);
  await azure.button('Change the workspace’s cloud').click();
  await azure.agree();
  await azure.shows('"Hot"');
  expect(azure.arm.requests.map(({ url }) => new URL(url).host)).toEqual(['management.azure.com']);
});

test('lets a mock win, and asks Azure nothing for it', async ({ playground, azure }) => {
  const mocks = [{ key: STORAGE_ID, body: '{"properties":{"accessTier":"Mocked"}}' }];
  await playground.open(linkTo(outputsOf({ tier: TIER, name: 'subscription().displayName' }), { mocks }));
  await azure.pasteToken();
  await azure.agree();
  await azure.shows('Shop production');
  await azure.shows('"Mocked"');
  expect(azure.arm.sent('shopdata')).toEqual([]);
});

test('keeps the token on ARM, whatever an id, version, nextLink or redirect holds', async ({
  page,
  playground,
  azure,
}) => {
  const away = 'https://elsewhere.example/next';
  azure.arm
    .on('moved', { status: 307, headers: { location: away } })
    .on('marked', armError(400, 'Odd', '<img src=x alt=injected>'))
    .on('/subscriptions?', json({ value: [], nextLink: away }));
  await azure.open(
    outputsOf({
      dots: `reference('${STORAGE_ID}/../../climbs/out', '2024-01-01').a`,
      query: `${storage("'queried?api-version=1'")}.a`,
      version: `${storage("'versioned'", "'2024-01-01&$expand=keys'")}.a`,
      redirect: `${storage("'moved'")}.a`,
      markup: `${storage("'marked'")}.a`,
    }),
  );
  await azure.pasteToken();
  await expect(await azure.need('moved')).toContainText('It was not followed');
  await expect(await azure.need('marked')).toContainText('<img src=x alt=injected>');
  await expect(await azure.need('queried')).toContainText('Nothing was sent');
  expect(azure.arm.requests.map(({ url }) => /(\w+)\?/.exec(url)?.[1]).sort()).toEqual(['marked', 'moved']);
  await expect(page.getByAltText('injected')).toHaveCount(0);

  await playground.chooseFromMenu(USER.upn, 'Choose where to deploy');
  await azure.button('Subscription…').click();
  await expect(azure.dialog.getByRole('alert')).toContainText('the token was not sent there');
});

test('sends a request that holds a secret only after a warning, and never shows it', async ({
  page,
  playground,
  azure,
}) => {
  const parameters = { password: { type: 'securestring' } };
  await azure.open(outputsOf({ tier: TIER, leak: `${storage("parameters('password')")}.a` }, { parameters }));
  await playground.setParameters('{"password":{"value":"hunter2"}}');
  await playground.openTab('Template');
  await azure.pasteToken();
  await azure.shows('"Hot"');
  await playground.openTab('Unknowns');
  await azure.button('Read from Azure…').click();
  await expect(azure.dialog).toContainText('The request itself holds a secret');
  expect(await page.content()).not.toContain('hunter2');
  expect(azure.arm.sent('hunter2')).toEqual([]);
  await azure.button('Send this request').click();
  await expect(azure.status).toContainText('1 failed');
  expect(azure.arm.sent(`${SUBSCRIPTION}`)).toHaveLength(2);
  expect((await page.content()) + (await azure.stored())).not.toContain('hunter2');
});

test('warns before fetching a linked address that holds a live value', async ({ azure }) => {
  const uri = `[concat('https://templates.example/', ${TIER}, '.json')]`;
  const properties = { mode: 'Incremental', templateLink: { uri } };
  const resources = [{ type: 'Microsoft.Resources/deployments', apiVersion: '2022-09-01', name: 'linked', properties }];
  await azure.open(outputsOf({}, { resources }));
  await azure.pasteToken();
  await azure.button(/^Fetch/, await azure.need('templates.example')).click();
  await expect(azure.dialog).toContainText(/read from Azure/i);
});
