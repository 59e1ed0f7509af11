export const SOURCE_NAME = /^[\w.-]{1,100}$/;
export const SOURCE_NAME_RULE = "A source's name has up to 100 letters, digits, dots, dashes and underscores.";
