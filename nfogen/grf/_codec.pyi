from nfogen.grf.pure_codec import encode_sheet as encode_sheet
from nfogen.grf.pure_codec import paste as paste
from nfogen.grf.pure_codec import split_mask as split_mask
from nfogen.grf.pure_codec import unchunk as unchunk
from nfogen.grf.pure_codec import unpack as unpack
