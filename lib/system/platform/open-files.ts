// Windows refuses to rename, remove or even read a file that a program has open, unless that program allows it.

export const OPEN_FILES_ARE_HELD = process.platform === "win32";

/**
 * The error codes that may mean that another program has the file open. Windows also uses them for a lack of
 * permission.
 */
export const HELD_CODES = OPEN_FILES_ARE_HELD ? ["EBUSY", "EPERM", "EACCES", "ENOTEMPTY"] : ["EBUSY"];

/** The name of the SQLite VFS that opens a file without locking it. */
export const VFS_WITHOUT_LOCKS = process.platform === "win32" ? "win32-none" : "unix-none";
