/* Requests to the server. This module's own address holds the token. */

/** @param {string} path */
export function urlOf(path) {
    return new URL(path, import.meta.url).href;
}

/** @param {string} name */
export function mediaUrl(name) {
    return urlOf(`media/${name}`);
}

export class Refusal extends Error {
    /**
     * @param {number} status
     * @param {{error?: string, diagnostics?: Diagnostic[]}} body
     */
    constructor(status, body) {
        const fault = body.diagnostics?.find((each) => each.severity === "error");
        super(body.error ?? [fault?.message, fault?.hint].filter(Boolean).join(": "));
        this.status = status;
        this.body = body;
    }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export async function ask(method, path, body) {
    const response = await fetch(urlOf(path), { method, body: JSON.stringify(body) }).catch(() => {
        throw new Error("the studio has stopped");
    });
    const answer = await response.json();
    if (!response.ok) throw new Refusal(response.status, answer);
    return answer;
}
