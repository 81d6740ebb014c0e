(** The obligations of a whole program, put to Eva. Each is discharged by a rule, by Eva's "valid" or by its addresses;
    the rest are left to WP and the executor. *)

open Cil_types

type t

(** Before the run: states them in each function that the entry point may reach. *)
val install : entry:kernel_function -> t

type outcome = {
  discharged : (Eva_run.property * string) list;  (** each with what discharged it *)
  unsettled : Eva_run.property list;  (** beside the alarms *)
  runs_suffice : bool;  (** a run of every execution would check the unsettled ones *)
}

(** After the run, which entered these functions. *)
val outcome : t -> reached:kernel_function list -> outcome

(** Whether a run of every execution checks each obligation that no rule discharged, with no help from Eva. *)
val leaves_all_to_runs : t -> bool

(** Rewrites the code that Eva would get wrong. It comes after the guards, in each run of Eva that discharges any. *)
val repair_code : Cil_types.kernel_function list -> unit
