/** The page came through the person's proxy, to a device that is not at the desk. The desk's own is plain HTTP. */
export const isDevice = location.protocol === 'https:';
