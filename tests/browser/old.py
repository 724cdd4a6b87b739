"""A script that takes from Chromium what Safari 15.0 or Chrome 90 lacks."""

OLD_BROWSER = """
    delete AbortSignal.timeout;
    delete Array.prototype.at;
    delete Crypto.prototype.randomUUID;
    delete HTMLFormElement.prototype.requestSubmit;
    delete SubmitEvent.prototype.submitter;
    delete window.structuredClone;
    window.FormData = class extends FormData { constructor(form) { super(form); } };
"""
