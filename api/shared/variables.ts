/** The operator's settings. */
export interface Variables {
  /** Hosts that channels may reach besides the services' own, apart by commas. */
  WEBHOOK_HOSTS: string;
  IMPORT_MAX_COMMITS: string;
  IMPORT_DAILY_COMMITS: string;
  REQUESTS_A_MINUTE: string;
  /** Needed to make or import a lab, if it is set. */
  PASSPHRASE?: string;
  /** Lets a lost referee's link be reissued. Unset, nothing can. */
  OPERATOR_KEY?: string;
}

/** What a lab's object is given. */
export interface LabBindings extends Variables {
  DB: D1Database;
}
