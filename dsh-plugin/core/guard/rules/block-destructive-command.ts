/** Stops a hard reset. Every other reset passes. */
export function blockDestructiveCommand([program, ...words]: string[]): string | undefined {
  if (program === 'git' && words.includes('reset') && words.includes('--hard'))
    return 'git reset --hard discards uncommitted work. Use git stash, or git reset --keep.'
}
