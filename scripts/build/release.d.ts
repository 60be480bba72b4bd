export function nameRelease(): string;
