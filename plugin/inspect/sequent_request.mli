(** The [sequents] request: generates the goals of an earlier [verify] again,
    and describes those whose ids are asked for. *)
