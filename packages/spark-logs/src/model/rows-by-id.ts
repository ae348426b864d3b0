const IDS_PER_PAGE = 256;

/** Each task id's row in the task table. Ids are dense, so pages of them are far smaller than a map. */
export class RowsById {
  /** They hold the row plus one, so that a new page means "none". */
  private readonly pages = new Map<number, Int32Array>();
  private lastNumber = -1;
  private lastPage: Int32Array | undefined;

  /** `UNKNOWN` if there is none. */
  get(id: number): number {
    return (this.pageOf(id)?.[id % IDS_PER_PAGE] ?? 0) - 1;
  }

  set(id: number, row: number): void {
    let page = this.pageOf(id);
    if (!page) {
      page = new Int32Array(IDS_PER_PAGE);
      this.pages.set(this.lastNumber, page);
      this.lastPage = page;
    }
    page[id % IDS_PER_PAGE] = row + 1;
  }

  private pageOf(id: number): Int32Array | undefined {
    const number = Math.floor(id / IDS_PER_PAGE);
    if (number !== this.lastNumber) {
      this.lastNumber = number;
      this.lastPage = this.pages.get(number);
    }
    return this.lastPage;
  }
}
