import type { ComponentChildren } from "preact";
import { describeRepair } from "../../../core/features/repairs/repairs.ts";
import { useLab } from "../../client/lab.ts";
import { AskButton } from "../../forms/buttons.tsx";

export function Repairs(): ComponentChildren {
  const lab = useLab();
  const { open, formatter } = lab;
  return Object.values(open.repairs).map((repair) => {
    const about = `${repair.cause}. ${describeRepair(repair, formatter.money)}`;
    return (
      <section key={repair.id} class="notice bad stack" aria-label="Repairs">
        <p>
          <b>Repairs:</b> {about}
        </p>
        <div class="buttons offers">
          {lab.offersOn(repair.id).map(({ command, title }, index) => (
            <AskButton key={index} command={command} about={about}>
              {command.character ? `Pay as ${formatter.name(command.character)}` : title}
            </AskButton>
          ))}
        </div>
      </section>
    );
  });
}
