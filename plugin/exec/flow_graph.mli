(** A function's statements in the order in which a run takes its waiting paths: that of the source, except that the
    next turn of a loop waits for the whole of this one. So paths meet before they go on. *)

open Cil_types

module Places : Map.S with type key = int * int

type edge = {
  target : stmt;
  place : Places.key;  (** where a path waits *)
  is_back : bool;
  leaves : varinfo list;  (** the locals whose life ends *)
  enters : varinfo list;
}

type t = {
  entry : edge;
  edge : stmt -> stmt -> edge;
  locals_at : stmt -> varinfo list;
  has_plain_loops : bool;  (** no [goto] leads backwards *)
}

val of_function : kernel_function -> t
