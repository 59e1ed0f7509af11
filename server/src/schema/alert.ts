import { commands } from "@zonda/engine/access";
import { builder } from "./builder.ts";

const AlertTestType = builder.objectRef<{ ok: boolean; message: string }>("AlertTest").implement({
  description: "How a test alert fared.",
  fields: (t) => ({
    ok: t.exposeBoolean("ok", { description: "Whether it was delivered to all that it is for." }),
    message: t.exposeString("message", { description: "What happened, with secrets masked." }),
  }),
});

builder.mutationField("testAlert", (t) =>
  t.field({
    type: AlertTestType,
    description: "Sends a test alert at once, through the Connection that this server sends alerts through.",
    resolve: (_, args, { session }) => commands.testAlert(session, args),
  }),
);
