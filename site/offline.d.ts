// What `assemble.rs` writes at the top of `root/offline.js`.

/** The name of the folder that holds this release's assets. */
declare const RELEASE: string;
declare const FILES: string[];
