/** @import { Child } from "./types.js" */

/** @returns {Child} */
export const drawChatTool = () => null;
