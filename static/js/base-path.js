/** Such as "/games" if the site shares its domain with others, and otherwise empty. */
export const basePath = (document.documentElement.dataset.front || "/").slice(0, -1);
