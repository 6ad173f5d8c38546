// The app's files in IndexedDB, and one worker's copy of them.
//
// The core reads and writes with no waiting, so it works on the copy. What a request changed is then
// stored in one transaction, unless another worker or tab has changed one of those files meanwhile.

/**
 * @typedef {object} StoredFile
 * @property {string} name As in the native app's folder.
 * @property {Uint8Array} gzip
 * @property {number} size Before it was compressed.
 * @property {number} revision That of the transaction that wrote it.
 */

/** Of the layout. A browser refuses to open the database of a later one. */
const VERSION = 1;
const STORES = ["files", "counters"];

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {(transaction: IDBTransaction) => Promise<number>} */
const revisionIn = async (transaction) =>
  (await result(transaction.objectStore("counters").get("revision"))) ?? 0;

export class Database {
  /** The copy. @type {Map<string, StoredFile>} */
  files = new Map();
  #revision = 0;
  /** The revision that each changed file had, if it existed. @type {Map<string, number | undefined>} */
  #changed = new Map();
  /** @type {IDBDatabase | undefined} */
  #connection;
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  async #open() {
    const opening = indexedDB.open(this.#name, VERSION);
    opening.onupgradeneeded = () => {
      const files = opening.result.createObjectStore("files", { keyPath: "name" });
      files.createIndex("revision", "revision");
      opening.result.createObjectStore("counters");
    };
    const connection = await result(opening);
    // A later release wants it, or the user has cleared the site's data.
    connection.onversionchange = connection.onclose = () => this.close();
    return connection;
  }

  /** Forgets the copy, with whatever was not stored. */
  close() {
    this.#connection?.close();
    this.#connection = undefined;
    this.#revision = 0;
    this.#changed.clear();
    this.files.clear();
  }

  /** Brings the copy up to date, and says whether it was so already. */
  refresh() {
    // Safari drops the connection of a page that it has put aside, and says so only when it is used.
    return this.#catchUp().catch(() => {
      this.close();
      return this.#catchUp();
    });
  }

  async #catchUp() {
    const wasOpen = Boolean(this.#connection);
    this.#connection ??= await this.#open();
    const transaction = this.#connection.transaction(STORES);
    const files = transaction.objectStore("files");
    const [revision, count, newer] = await Promise.all([
      revisionIn(transaction),
      result(files.count()),
      result(files.index("revision").getAll(IDBKeyRange.lowerBound(this.#revision, true))),
    ]);
    for (const file of newer) this.files.set(file.name, file);
    this.#revision = revision;
    if (count === this.files.size) return wasOpen && newer.length === 0;
    const names = new Set(await result(files.getAllKeys()));
    for (const name of this.files.keys()) if (!names.has(name)) this.files.delete(name);
    return false;
  }

  /**
   * Writes a file in the copy, or with no `gzip` removes it.
   * @param {string} name
   * @param {Uint8Array | undefined} gzip
   * @param {number} size
   */
  change(name, gzip, size) {
    if (!this.#changed.has(name)) this.#changed.set(name, this.files.get(name)?.revision);
    if (gzip) this.files.set(name, { name, gzip, size, revision: 0 });
    else this.files.delete(name);
  }

  /** Stores all the changes or none. After a conflict or an error, the copy must be closed. */
  async commit() {
    if (this.#changed.size === 0) return "unchanged";
    if (!this.#connection) return "conflict";
    const transaction = this.#connection.transaction(STORES, "readwrite", { durability: "strict" });
    const files = transaction.objectStore("files");
    const changed = [...this.#changed];
    const removed = changed.filter(([name]) => !this.files.has(name));
    const written = changed.flatMap(([name]) => this.files.get(name) ?? []);
    const [last, ...found] = await Promise.all([
      revisionIn(transaction),
      ...changed.map(([name]) => result(files.get(name))),
    ]);
    if (changed.some(([, revision], at) => found[at]?.revision !== revision)) return "conflict";

    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      try {
        for (const [name] of removed) files.delete(name);
        for (const file of written) files.put(Object.assign(file, { revision: last + 1 }));
        // A deletion writes nothing, so that it works when storage is full.
        if (written.length > 0) transaction.objectStore("counters").put(last + 1, "revision");
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
    if (written.length > 0 && last === this.#revision) this.#revision++;
    this.#changed.clear();
    return "stored";
  }
}
