import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { presentCharacters } from "../../../core/features/characters/characters.ts";
import { operaOf } from "../../../core/rulebooks/opera/grimoire.ts";
import { formatDuration } from "../../../core/rulebooks/opera/model/duration.ts";
import { recorded } from "../../../core/rulebooks/opera/model/parameters.ts";
import { effectOf } from "../../../core/rulebooks/opera/model/results.ts";
import { DURATION_NUMBER, DURATION_UNIT } from "../../../core/rulebooks/opera/model/tables.ts";
import {
  type Alchemist,
  MAX_RATING,
  type Opera,
  type Opus,
  type Procedure,
} from "../../../core/rulebooks/opera/model/types.ts";
import { operaSeen } from "../../../core/rulebooks/opera/seen.ts";
import { handOut } from "../../../core/rulebooks/opera/unfamiliar.ts";
import { find } from "../../../core/state/register.ts";
import type { View } from "../../../core/state/state.ts";
import { capitalised } from "../../../core/text/words.ts";
import { useLab } from "../../client/lab.ts";
import { AskButton, Offers } from "../../forms/buttons.tsx";
import { showInLab } from "../../forms/command-form.tsx";
import { idOf, LongList } from "../../ui/long-list.tsx";
import { Secret } from "../../ui/secret.tsx";
import { Empty, Section } from "../../ui/section.tsx";
import { OpusFromFile, OpusTools } from "./opus-file.tsx";

function Notation({ procedure: { rating, duration, results } }: { procedure: Procedure }): ComponentChildren {
  const rolls = [
    {
      label: "Duration: number",
      dice: DURATION_NUMBER.dice,
      total: duration.numberRoll,
      reading: `${duration.number}`,
    },
    { label: "Duration: unit", dice: DURATION_UNIT.dice, total: duration.unitRoll, reading: `${duration.unit}s` },
    ...results
      .flatMap(recorded)
      .map(({ parameter, total }) => ({ ...parameter, total, reading: parameter.reading(total) })),
  ];
  return (
    <>
      <p class="spread">
        <span>
          Rating {rating}{" "}
          <span class="pips" aria-hidden="true">
            {"●".repeat(rating) + "○".repeat(MAX_RATING - rating)}
          </span>
        </span>
        <span>Takes {formatDuration(duration)}</span>
      </p>
      <p class="effect">{results.map((dice) => effectOf(dice).words).join(" Then: ")}</p>
      <table class="notation">
        <caption>Its dice</caption>
        <tbody>
          {rolls.map(({ label, dice, total, reading }, index) => (
            <tr key={index}>
              <th scope="row">{label}</th>
              <td>
                <small>{dice}</small> <b>{total}</b>
              </td>
              <td>{capitalised(reading)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

function OpusCard({ opus, hidden, seen }: { opus: Opus; hidden?: Procedure; seen: boolean }): ComponentChildren {
  const { id, name, origin, procedure } = opus;
  return (
    <article class="card leaf stack" aria-label={name}>
      <div>
        <p class="kicker">{origin}</p>
        <h3>{name}</h3>
      </div>
      {procedure ? (
        <Notation procedure={procedure} />
      ) : (
        <p class="effect">Unfamiliar: it must be deciphered before it can be used.</p>
      )}
      {hidden && (
        <Secret label={seen ? "What it holds, which the table has seen before" : "What it holds"}>
          <Notation procedure={hidden} />
        </Secret>
      )}
      <Offers on={id} about={name} />
      {procedure && <OpusTools name={name} procedure={procedure} />}
    </article>
  );
}

export function Grimoire({ open, secret }: View<Opera>): ComponentChildren {
  const lab = useLab();
  const { actor, isReferee } = lab;
  // Whatever shows the table an opus also changes the grimoire, so other commits need no new reading of the log.
  const seen = useMemo(() => operaSeen(lab.stream.commits.peek(), open), [open.rules.opera, open.publishedThrough]);
  const alchemists = presentCharacters(open).sort(
    (a, b) => Number(b.seat === actor.seat) - Number(a.seat === actor.seat),
  );
  if (alchemists.length === 0) return <Empty>The grimoire is blank. Add a character, and experiment.</Empty>;
  function operaOfOne({ id, name }: Alchemist): ComponentChildren {
    const opera = operaOf(open, id);
    return (
      <Section
        title={`${name}'s opera`}
        tools={
          isReferee && (
            <>
              <AskButton
                command={handOut.draft({ character: id })}
                about={`To ${name}. Whatever you leave is rolled in secret.`}
              />
              <button
                type="button"
                class="quiet"
                onClick={() => showInLab(lab, "Hand out an opus from a file", <OpusFromFile character={id} />)}
              >
                From a file
              </button>
            </>
          )
        }
      >
        {opera.length === 0 && (
          <Empty>None yet. An experiment that rolls under half of its target is recorded here.</Empty>
        )}
        <div class="cards roomy">
          <LongList items={opera} keyOf={idOf}>
            {(opus) => (
              <OpusCard
                opus={opus}
                hidden={secret && find(secret.rules.unfamiliar, opus.id)}
                seen={seen.has(opus.id)}
              />
            )}
          </LongList>
        </div>
      </Section>
    );
  }
  return (
    <LongList items={alchemists} keyOf={idOf} batch={2}>
      {operaOfOne}
    </LongList>
  );
}
