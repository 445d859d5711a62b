export const MAX_FORM_BYTES = 128 * 1024;
export const MAX_UPLOAD_BYTES = 2 * 1024 ** 3;
export const MAX_UPLOAD_FILES = 5000;

/** From one address or one holder of a token, for each path. */
export const REQUESTS_PER_MINUTE = { pages: 3000, forms: 600, uploads: 60, signIn: 60, feed: 120 };
