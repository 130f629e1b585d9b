// Wait at the door until someone lets this device in.

const { door } = document.body.dataset;

setInterval(async () => {
  const answer = await fetch(`/api/campaigns/${door}/view`).catch(() => null);
  if (answer?.ok) location.replace(`/c/${door}/table`);
}, 1000);
