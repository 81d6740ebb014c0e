(** The functions that a request is about, and what their text shows. *)

open Cil_types

type t = {
  functions : kernel_function list;  (** in source order *)
  is_whole : bool;  (** no function was named *)
  groups : kernel_function list list;  (** callees first *)
}

(** From a request's [{functions, with_callees}]. *)
val of_request : Wire.t -> t

(** The function's recursive group, or empty. *)
val group_of : t -> kernel_function -> kernel_function list

val function_findings : t -> kernel_function -> Finding.t list

(** Findings about the scope as a whole. *)
val shared_findings : t -> Finding.t list

(** A function's place, callees and loops. *)
val describe : t -> theory:string -> kernel_function -> Wire.t
