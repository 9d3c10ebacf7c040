const NOT_ASCII = /[^ -~]/

/** One spelling for every case and Unicode form. Lower-casing alone gives Σ two spellings. */
export const fold = (text: string): string =>
  NOT_ASCII.test(text) ? text.normalize().toLowerCase().replaceAll('ς', 'σ') : text.toLowerCase()

export const NOISE_FOLDERS = ['node_modules', '.git']

export const isNoiseName = (name: string): boolean => NOISE_FOLDERS.includes(name.toLowerCase())

/** Whether a folder is noise or lies in it. */
export const isInNoise = (folder: string, separator: string): boolean => folder.split(separator).some(isNoiseName)
