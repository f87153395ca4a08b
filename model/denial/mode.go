package denial

import "permtui/model"

// Mode returns a permission mode in which a denial of this kind comes about, for judging its call again.
func (k Kind) Mode() model.Mode {
	switch k {
	case Classifier, NoVerdict:
		return model.ModeAuto
	case Mode:
		return model.ModeDontAsk
	}
	return model.ModeDefault
}
