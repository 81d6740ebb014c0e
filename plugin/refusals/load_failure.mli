(** Says why and where a load failed. *)

type t = {
  reason : string;
  last_token : Place.t option;  (** of a syntax error, or of a [Rejection] *)
  preprocessor_errors : string;
}

val of_exception : exn -> t
