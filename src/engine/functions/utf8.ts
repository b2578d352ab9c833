const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const LONE_SURROGATE = /\p{Cs}/gu;

export const toUtf8 = (text: string): Uint8Array => encoder.encode(text);

/** Keeps a byte order mark, and puts U+FFFD for bytes that are not UTF-8. */
export const fromUtf8 = (bytes: Uint8Array): string => decoder.decode(bytes);

/** Writes every character that `unsafe` matches as the `%XX` of its bytes. */
export const percentEncode = (text: string, unsafe: RegExp): string =>
  text.replace(unsafe, (characters) =>
    encodeURIComponent(characters.replace(LONE_SURROGATE, '\ufffd')).replace(
      /[!'()*]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
    ),
  );

/** The bytes of a run of `%XX`. */
export const escapedBytes = (run: string): Uint8Array =>
  Uint8Array.from(run.slice(1).split('%'), (hex) => parseInt(hex, 16));
