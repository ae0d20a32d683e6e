export { goBack, wayBack as kept } from "./inputs.js";
export { isPattern as hasJets } from "./texts.js";
