// Drag and drop, and progress while files are sent. Without this script the form is an ordinary one.

function whyTooMuch({ files, dataset }) {
  if (files.length > Number(dataset.mostFiles)) return `That is more than ${dataset.mostFiles} files. Send a part.`;
  const bytes = [...files].reduce((sum, { size }) => sum + size, 0);
  return bytes > Number(dataset.mostBytes) ? 'That is too large to send. Use "renewals import" in a terminal.' : null;
}

function sendWithProgress(form) {
  const [progress, status, button] = ['progress', '[role=status]', 'button'].map((part) => form.querySelector(part));
  const show = (message, isBusy) => {
    status.textContent = message;
    progress.hidden = !isBusy;
    button.disabled = isBusy;
  };
  const refusal = whyTooMuch(form.elements.files);
  show(refusal ?? 'Sending…', !refusal);
  if (refusal) return;

  const request = new XMLHttpRequest();
  request.upload.addEventListener('progress', ({ loaded, total }) => (progress.value = loaded / total));
  request.upload.addEventListener('load', () => show('Reading…', true));
  request.addEventListener('error', () => show('The files could not be sent. Please try again.', false));
  request.addEventListener('load', () => {
    if (request.status === 200) {
      show('', false);
      return location.assign(request.responseURL);
    }
    const page = new DOMParser().parseFromString(request.responseText, 'text/html');
    show((page.querySelector('[role=alert]') ?? page.body).textContent, false);
  });
  request.open('POST', form.action);
  request.send(new FormData(form));
}

function acceptDrops(form) {
  const zone = form.querySelector('.drop');
  // The whole page takes the drop, or a near miss would make the browser open the file.
  document.addEventListener('dragover', (event) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    zone.classList.add('over');
  });
  document.addEventListener('dragleave', () => zone.classList.remove('over'));
  document.addEventListener('drop', (event) => {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    zone.classList.remove('over');
    form.elements.files.files = event.dataTransfer.files;
    form.requestSubmit();
  });
}

const uploadForm = document.querySelector('form.upload');
if (uploadForm) {
  acceptDrops(uploadForm);
  uploadForm.addEventListener('submit', (event) => {
    event.preventDefault();
    if (!uploadForm.querySelector('button').disabled) sendWithProgress(uploadForm);
  });
}
