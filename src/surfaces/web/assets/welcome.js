// The browser knows where its user lives better than the machine that serves the page does.

async function fillInWelcome({ timezone, currency }) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!zone) return;
  timezone.value = zone;
  const answer = await fetch(`/welcome/currency?${new URLSearchParams({ zone })}`);
  const code = answer.ok ? (await answer.text()).trim() : '';
  if (code && currency.value === currency.defaultValue) currency.value = code;
}

for (const form of document.querySelectorAll('form[data-guessed]')) void fillInWelcome(form.elements);
