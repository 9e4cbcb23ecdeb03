/**
 * Windows reserves these names for devices, with any extension. They are avoided on every system, because logs get
 * synced.
 */
export function isDeviceName(name: string): boolean {
  return /^(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³])$/i.test(name);
}
