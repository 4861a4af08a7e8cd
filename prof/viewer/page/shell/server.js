// Asks prof --serve for profiles.

import { Profile } from "../model/profile.js";

/** @param {string} path @param {string} method */
async function fetchProfile(path, method) {
  const response = await fetch(path, { method }).catch(() => {
    throw new Error("prof --serve has ended. Start it again, and open the address that it prints.");
  });
  if (!response.ok) throw new Error(await response.text());
  return new Profile(await response.json());
}

export function fetchFreshProfile() {
  return fetchProfile("reload", "POST");
}

/** @param {number} loadedAt as in its data */
export function fetchEarlierProfile(loadedAt) {
  return fetchProfile(`data/${loadedAt}`, "GET");
}
