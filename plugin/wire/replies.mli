(** The replies to requests that load, annotate, infer or take stock. *)

(** What is loaded now. *)
val loaded : unit -> Wire.t

val load_failure : Load_failure.t -> Wire.t
val fit : (Injection.fit, string) result -> Wire.t
val standing : Standing.t -> Wire.t
val proposal : (Cil_types.kernel_function * Proposal.item) list -> Wire.t

(** Added to what [loaded] said. *)
val snapshot : loaded:Wire.t -> Snapshot.t -> Wire.t
