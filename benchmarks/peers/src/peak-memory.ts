/** The peak resident size of this process so far. */
export const peakMegabytes = (): number => process.resourceUsage().maxRSS / 1024;
