import type { ComponentChildren } from "preact";
import { describeRepair } from "../../../core/features/repairs/repairs.ts";
import type { Repair } from "../../../core/features/repairs/state.ts";
import { useLab } from "../../client/lab.ts";
import { AskButton } from "../../forms/buttons.tsx";
import { idOf, LongList } from "../../ui/long-list.tsx";

function Bill({ repair }: { repair: Repair }): ComponentChildren {
  const lab = useLab();
  const { formatter } = lab;
  const about = `${repair.cause}. ${describeRepair(repair, formatter.money)}`;
  return (
    <section class="notice bad stack" aria-label="Repairs">
      <p>
        <b>Repairs:</b> {about}
      </p>
      <div class="buttons offers">
        <LongList items={lab.offersOn(repair.id)} keyOf={({ command }) => command.character ?? command.type} batch={10}>
          {({ command, title }) => (
            <AskButton command={command} about={about}>
              {command.character ? `Pay as ${formatter.name(command.character)}` : title}
            </AskButton>
          )}
        </LongList>
      </div>
    </section>
  );
}

export function Repairs(): ComponentChildren {
  return (
    <LongList items={Object.values(useLab().open.repairs)} keyOf={idOf}>
      {(repair) => <Bill repair={repair} />}
    </LongList>
  );
}
