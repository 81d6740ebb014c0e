(** Gives each input function of a harness the contract that its name stands for. *)

val install : unit -> unit
