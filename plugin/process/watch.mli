(** Holds a child process to a budget of processor time, and notices if it hangs. Neither depends on the machine's load.

    The budget covers the child's descendants too, such as its provers. It has hung when none of them has run, or
    waited for a processor, for ten seconds in which this process was there to look. *)

type t

(** Starts to count now. By default there is no budget. *)
val start : ?seconds:float -> int -> t

type alarm = Over_budget of float | Hung

(** The longest to wait before the next [look]. *)
val pause : t -> float

(** It costs nothing until a look is due. *)
val look : t -> alarm option

(** What happened, as a clause whose subject is "it". *)
val explain : alarm -> string
