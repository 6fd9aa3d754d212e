/* What the server sends, and what the page makes of it. For the type checker alone. */

interface Span {
    startFrame: number;
    endFrame: number;
}

interface Cue extends Span {
    type: string;
    id: string;
    scene: Scene;
    sourceLine?: number;
    from?: string;
    implied?: boolean;
    character?: string;
    characters?: string[];
    text?: string;
    until?: string;
    durationSec?: number;
    heightM?: number;
    landing?: string;
    props?: boolean;
    [field: string]: unknown;
}

interface Shot extends Span {
    id: string;
    scene: Scene;
    size: string;
    subjects?: string[];
    over?: string;
    cue?: string;
    asked?: string;
    push?: boolean;
}

interface Scene extends Span {
    id: string;
    number: number;
    heading?: string;
    set?: string;
    sourceLine?: number;
    cast?: string[];
    props?: string[];
    cues: Cue[];
    shots: Shot[];
}

interface Person {
    id: string;
    name: string;
    look: { colors?: Record<string, string> } & Record<string, unknown>;
    voice: Record<string, string | number>;
}

interface Outline {
    title?: string;
    fps: number;
    frames: number;
    characters: Person[];
    scenes: Scene[];
}

interface ScriptElement {
    type: string;
    text: string;
    line: number;
}

interface Wear {
    id: string;
    kind: string;
}

interface SentCut {
    number: number;
    scenesLeft: number;
    revision: string;
    outline: Outline;
    text: string | null;
    elements: ScriptElement[] | null;
    wardrobe?: Wear[];
}

/** A script as it is shown: a row for each line, and the row that each thing is written on. */
interface Transcript {
    lines: string[];
    kinds: string[];
    rowOf(thing: Cue | Scene | { sourceLine?: number }): number;
}

/** A speech, a paragraph or a heading: what is lit, and what a click seeks to. */
interface Beat extends Span {
    row: number;
    cue?: Cue;
}

interface Cut extends Outline {
    number: number;
    /** Those that are still being spoken. It keeps its number as it gains them. */
    scenesLeft: number;
    revision: string;
    wardrobe: Wear[];
    script: Transcript;
    cues: Cue[];
    shots: Shot[];
    beats: Beat[];
}

interface Diagnostic {
    severity: "error" | "warning" | "note";
    code: string;
    message: string;
    line: number;
    file?: string;
    pointer?: string;
    hint?: string;
}

/** A diagnostic, with its row in the script, or -1. */
interface Note extends Diagnostic {
    row: number;
    sentence?: string;
}

interface Change {
    kind: string;
    action: string;
    scene?: string;
    id?: string;
    text: string;
    why?: string;
    before: Record<string, unknown> | null;
    after: Record<string, unknown> | null;
}

interface BuildReport {
    number: number;
    text: string | null;
    diagnostics: Diagnostic[];
    dropped: Change[];
    edits?: { changes: Change[]; canUndo: boolean; canRedo: boolean };
}

interface Work {
    job: "compile" | "portrait" | "film" | "check";
    scene: number;
    stage?: string;
    share: number;
}

interface ServerState {
    version: number;
    kind: "fountain" | "fdx" | "episode" | "timeline";
    name: string;
    editsName: string | null;
    revision: string;
    cut: number;
    scenesLeft: number;
    report: number;
    reels: Record<number, string>;
    portraits: Record<string, string>;
    work: Work | null;
}

interface DiskScript {
    revision: string;
    text: string | null;
}

interface Schema {
    description?: string;
    minimum?: number;
    maximum?: number;
    enum?: string[];
    const?: string;
    oneOf: Schema[];
    properties: Record<string, Schema>;
    $defs: Record<string, Schema>;
}

interface Library {
    wardrobe: Wear[];
    voices: { id: string; description: string }[];
    schema: Schema;
}

type Op = { op: string } & Record<string, unknown>;

/* Newer than the checker's own library. */
declare class Highlight {
    constructor(...ranges: AbstractRange[]);
}
declare namespace CSS {
    const highlights: Map<string, Highlight> | undefined;
}
interface Array<T> {
    findLast(test: (item: T) => unknown): T | undefined;
}
interface Window {
    trustedTypes?: {
        createPolicy<Rules>(name: string, rules: Rules): Rules;
    };
}
