// What the browser keeps. Each tab has its own copy, and a new tab starts from the latest.

const PREFIX = "sprouts-lab:1:"; // the number is the format's version

export function recall(key, fallback, { shared = false } = {}) {
  try {
    const own = shared ? null : sessionStorage.getItem(PREFIX + key);
    return { ...fallback, ...JSON.parse(own ?? localStorage.getItem(PREFIX + key)) };
  } catch {
    return fallback;
  }
}

export function keep(key, value) {
  try {
    for (const storage of [sessionStorage, localStorage]) {
      storage.setItem(PREFIX + key, JSON.stringify(value));
    }
  } catch {
    // Storage is full or switched off. The page works on, but a reload starts afresh.
  }
}
