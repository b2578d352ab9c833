/** docs/sharing.md explains each. */
export const SHARING_LIMITS = {
  /** Characters in a link that every chat tool and browser takes. */
  shortLink: 2_000,
  /** Characters in a link that can still be pasted into an issue or a message. */
  pastableLink: 32_000,
  /** Characters in a link that browsers open. */
  link: 1_000_000,
  /** Bytes that a link may inflate to, and characters that its texts may come to. */
  inflatedSize: 16 * 1024 * 1024,
  /** Bytes in a workspace file, or in all the files opened at once. */
  workspaceSize: 64 * 1024 * 1024,
  files: 1_000,
  mocks: 10_000,
} as const;

export const megabytes = (bytes: number): string => `${Math.round((bytes / 1024 / 1024) * 10) / 10} MB`;
