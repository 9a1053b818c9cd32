import { useMemo } from "preact/hooks";
import { seatRekeyed } from "../../../core/features/seats/seats.ts";
import { find } from "../../../core/state/register.ts";
import type { Seat } from "../../../core/state/state.ts";
import { useLab } from "../../client/lab.ts";
import type { Loading } from "../../ui/on-demand.tsx";
import { useBesideLog } from "./beside-log.ts";

export interface ListedSeat extends Seat {
  hasKey: boolean;
  /** It has no link, and wasn't revoked: the lab has been brought back from a file. */
  waiting: boolean;
  /** The referee who last gave it a new link. */
  linkedBy?: string | null;
}

/** For a referee. */
export function useSeats(): Loading<ListedSeat[]> {
  const { open, stream } = useLab();
  const { value, fault } = useBesideLog((lab) => lab.requestJson<{ seats: (Seat & { hasKey: boolean })[] }>("/seats"));
  const changes = useMemo(
    () =>
      stream.commits.value.flatMap(({ by, events }) =>
        events.filter(seatRekeyed.is).map((event) => ({ ...event, by })),
      ),
    [value],
  );
  const seats = value?.seats.map((seat) => {
    const change = changes.findLast((event) => event.seat === seat.id);
    return { ...seat, ...find(open.seats, seat.id), waiting: !seat.hasKey && !change?.revoked, linkedBy: change?.by };
  });
  return { value: seats, fault };
}
