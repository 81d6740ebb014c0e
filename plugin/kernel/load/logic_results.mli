(** The kernel leaves an integer as the body of a logic function whose result is [real]. The analyses then compute with
    it as an integer, so that [one / two] is 0. This converts each such body (ACSL 2.2.4). *)

val convert : unit -> unit
