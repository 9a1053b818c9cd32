export interface Lab {
  id: string;
  keys: { referee: string; invite: string; spectator: string };
  link(key: string, screen?: string): string;
  call(path: string, key: string, body?: object): Promise<any>;
  /** As the referee, unless a key is given. Gives the id of what the command made. */
  send(command: object, key?: string): Promise<string>;
  seat(name: string): Promise<string>;
}

export async function foundLab(url: string, founding: object): Promise<Lab> {
  async function call(path: string, key: string, body?: object) {
    const response = await fetch(`${url}/api/v1/labs${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${key}` },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  const { id, keys } = await call("", "", { name: "The laboratory", ...founding });
  return {
    id,
    keys,
    link: (key, screen) => `${url}/lab/${id}${screen ? `/${screen}` : ""}#key=${key}`,
    call: (path, key, body) => call(`/${id}${path}`, key, body),
    send: async (command, key = keys.referee) => (await call(`/${id}/commands`, key, command)).created,
    seat: async (name) => (await call(`/${id}/seats`, keys.invite, { name })).key,
  };
}
