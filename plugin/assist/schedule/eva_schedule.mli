(** Chooses Eva's entry points, their order, and which runs share a worker. The program's entry point comes first; then,
    in waves, each function that no run has entered and that no other such function calls. The verdict has an entry for
    any function that this leaves out. *)

open Cil_types

type 'job stage = {
  program : kernel_function option;  (** the only function that may start from the initial values of the globals *)
  has_unknown_call : kernel_function -> bool;
  prepare : library:bool -> on_end:(string list -> unit) -> kernel_function -> 'job option;
  (** [None] if the cache has answered. [on_end] hears which functions the run has entered. *)
  code : 'job -> kernel_function list;
  launch : 'job list -> unit;  (** in one worker *)
}

val start : Run.t -> Plan.eva -> 'job stage -> unit
