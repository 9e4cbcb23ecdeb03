/**
 * The CommonJS source of a script that calls this function with these arguments. The function runs in another process,
 * so it can use only its arguments, globals and `require`, and nothing else of the file that it is written in.
 */
export const asScript = (main, ...args) => `(${main})(...${JSON.stringify(args)});`;
