export const MAX_FORM_BYTES = 128 * 1024;
export const MAX_UPLOAD_BYTES = 2 * 1024 ** 3;
export const MAX_UPLOAD_FILES = 5000;
export const MAX_PREVIEWS = 5;
export const MAX_PREVIEW_BYTES = 5 * 1024 ** 2;

/** For each path. The rate is for one address, or one holder of a token. */
export const LIMITS = {
  page: { requestsPerMinute: 3000, maxBodyBytes: 0 },
  /** Each fetches a month of mail. */
  monthZip: { requestsPerMinute: 12, maxBodyBytes: 0 },
  feed: { requestsPerMinute: 120, maxBodyBytes: 0 },
  form: { requestsPerMinute: 600, maxBodyBytes: MAX_FORM_BYTES },
  signInPage: { requestsPerMinute: 60, maxBodyBytes: 0 },
  signInForm: { requestsPerMinute: 60, maxBodyBytes: MAX_FORM_BYTES },
  setup: { requestsPerMinute: 60, maxBodyBytes: MAX_FORM_BYTES },
  upload: { requestsPerMinute: 60, maxBodyBytes: MAX_UPLOAD_BYTES, streamsBody: true },
  uploadAnswer: { requestsPerMinute: 60, maxBodyBytes: MAX_FORM_BYTES },
};
