(** WP's goals for a function or a lemma, with stable names. Generating them
    changes the AST, so it happens in a worker. *)

open Cil_types

type options = {
  model : string;
  rte : bool;
  smoke : bool;  (** smoke tests and contract probes *)
  trust_invented_frames : bool;
  properties : string list;  (** labels or kinds to keep; all when empty *)
}

val options : Wire.t -> options

(** Sets WP and the kernel up, and computes what all workers share. *)
val configure : Wire.t -> unit

type t = { id : string; clause : Clause.t; phase : string option; vc : Wp.Wpo.t }

(** A goal whose proof would be bad news. *)
val is_probe : t -> bool

val of_function : options -> ?twins:Wire.t list -> kernel_function -> t list
val of_lemma : options -> Property.t -> t list

(** The lemmas outside libc that need a proof. *)
val lemmas : unit -> Property.t list

(** The function's properties that need a proof and got none of these goals,
    each with whether the kernel holds it valid. *)
val without_goal : options -> kernel_function -> t list -> (Clause.t * bool) list

(** A string literal is passed where libc asks for a readable string. *)
val holds_by_construction : t -> bool

val fields : owner:string -> t -> (string * Wire.t) list
