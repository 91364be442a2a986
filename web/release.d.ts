/** The name of the release's folder. The build fills it in. */
declare const RELEASE: string;
/** The files to keep, relative to the site's folder, each with its hash. The build fills them in. */
declare const FILES: Record<string, string>;
