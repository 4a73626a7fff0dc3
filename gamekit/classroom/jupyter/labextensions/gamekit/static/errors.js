export const LARGEST_MB = 100;
export const MOST_FILES = 5000;

// Why something cannot be opened. `message` is the name of a text in display/my_work.py, and `values` fill it.
export class UserError extends Error {
  constructor(message, values = {}) {
    super(message);
    this.values = values;
  }
}

export function refuseIfLarge(sizes) {
  if (sizes.length > MOST_FILES || sizes.reduce((sum, size) => sum + size, 0) > LARGEST_MB * 1e6) {
    throw new UserError("too_large", { size: LARGEST_MB, count: MOST_FILES });
  }
}
