const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const toUtf8 = (text: string): Uint8Array => encoder.encode(text);

/** Keeps a byte order mark, and puts U+FFFD for bytes that are not UTF-8. */
export const fromUtf8 = (bytes: Uint8Array): string => decoder.decode(bytes);

/** Writes every character that `unsafe` matches as the `%XX` of its bytes. */
export const percentEncode = (text: string, unsafe: RegExp): string =>
  text.replace(unsafe, (characters) =>
    Array.from(toUtf8(characters), (byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`).join(''),
  );

/** The bytes of a run of `%XX`. */
export const escapedBytes = (run: string): Uint8Array =>
  Uint8Array.from(run.slice(1).split('%'), (hex) => parseInt(hex, 16));
