"""Make DeBERTa quick on short texts."""

from typing import Any

LONGEST_EXACT = 128
"""Past this distance DeBERTa puts positions in buckets."""


def narrow_positions(encoder: Any, longest: int) -> None:
    """Drop the relative positions that texts of at most `longest` word pieces never use.

    Each layer projects all 512 for every batch, and scores every token against them. The results
    stay the same. `encoder` is a `DebertaV2Model`, and is changed in place.
    """
    assert longest <= LONGEST_EXACT
    positions = encoder.encoder.rel_embeddings
    middle = len(positions.weight) // 2
    positions.weight.data = positions.weight.data[middle - longest : middle + longest].clone()
    for layer in encoder.encoder.layer:
        layer.attention.self.pos_ebd_size = longest


def finish_first_piece_only(encoder: Any) -> None:
    """Let the last layer drop all pieces but the first, which is all that a classifier reads."""
    encoder.encoder.layer[-1].attention.register_forward_hook(
        lambda _, given, result: (result[0][:, :1].contiguous(), *result[1:])
    )
