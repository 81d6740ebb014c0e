(** A fact that the AST shows and that a proof does not: something assumed,
    skipped or too weak. The server decides what each kind means. *)

open Cil_types

type t = {
  kind : string;
  owner : kernel_function option;
  loc : location;
  text : string;  (** the clause or code, short *)
  detail : string option;  (** the name or location that the message is about *)
  subject : string option;  (** the whole text concerned, where [text] is not *)
}

val make : ?owner:kernel_function -> ?detail:string -> ?subject:string -> string -> location -> string -> t
val at : kernel_function -> stmt -> ?detail:string -> ?subject:string -> string -> t
val json : t -> Wire.t
