// A deleted campaign can be brought back. The page then returns to the table by itself.

const ASK_EVERY_MS = 2000;

async function ask() {
  const answer = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (answer?.ok) location.reload();
  else setTimeout(ask, ASK_EVERY_MS);
}

// The address has come from a chat app's own browser, without the cookie but with the invite.
if (location.hash.includes(".invite.") && !sessionStorage.keyShown) location.replace(`/join${location.hash}`);
// Whoever deletes a campaign may hear of it by the socket first, and so miss the way home.
else if (location.pathname.endsWith("/campaign")) location.replace("/");
else setTimeout(ask, ASK_EVERY_MS);
