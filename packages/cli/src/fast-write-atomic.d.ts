declare module "fast-write-atomic" {
  const writeAtomic: { promise(path: string, content: Buffer): Promise<void> };
  export default writeAtomic;
}
